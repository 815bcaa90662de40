"""The names that the editor takes from `lmbuild.inputs.reading`."""

from lmbuild.inputs.reading import Extent, paragraphs

__all__ = ["Extent", "paragraphs"]
