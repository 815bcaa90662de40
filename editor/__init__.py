"""The Qt application."""

from predictor.command import use_one_blas_thread

use_one_blas_thread()  # Here, since it must come before any module imports NumPy.
