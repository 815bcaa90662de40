import sys

from editor.start import main

sys.exit(main())
