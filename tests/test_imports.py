"""The layer contracts see only folders and the order between them. This sees every file."""

from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.mark.parametrize("package", ["editor", "lmbuild", "predictor"])
def test_no_files_import_each_other_even_for_types(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    in_order = list(TopologicalSorter(imports).static_order())  # Its error names the files of a circle.
    assert set(in_order) == graph.modules
