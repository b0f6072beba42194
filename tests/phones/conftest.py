from tests.phones.laptop import laptop  # noqa: F401
