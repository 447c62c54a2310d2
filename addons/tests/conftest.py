from tests.conftest import ctrl_c_reaches_children, type_lines, user_folder  # noqa: F401
