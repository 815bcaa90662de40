"""A method in the wrong place would crash, so each is checked against the system's type library."""

import sys

import pytest

if sys.platform != "win32":
    pytest.skip("it is for Windows", allow_module_level=True)

from comtypes import GUID, typeinfo

from editor.anywhere.windows import com

PREFIXES = {1: "", 2: "get_", 4: "put_"}


def methods_of(description):
    attributes = description.GetTypeAttr()
    for index in range(attributes.cImplTypes):
        yield from methods_of(description.GetRefTypeInfo(description.GetRefTypeOfImplType(index)))
    for function in map(description.GetFuncDesc, range(attributes.cFuncs)):
        name = description.GetDocumentation(function.memid)[0]
        yield PREFIXES[function.invkind] + name, function.cParams


@pytest.mark.parametrize(
    "interface", [com.Automation, com.AutomationElement, com.TextPattern, com.TextRange, com.TextRanges]
)
def test_each_method_is_where_the_system_has_it(interface):
    library = typeinfo.LoadRegTypeLib(GUID("{944DE083-8FB8-45CF-BCB7-C477ACB2F897}"), 1, 0)
    theirs = set(enumerate(methods_of(library.GetTypeInfoOfGuid(interface._iid_))))
    ours = enumerate(((method.name, len(method.argtypes)) for method in interface._methods_), 3)
    assert {entry for entry in ours if not entry[1][0].startswith("_unused")} <= theirs
