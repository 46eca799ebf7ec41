"""Takes the place of a module that others import, and that nothing calls on a device."""

__all__ = ()


def __getattr__(name: str) -> type:
    """Give a class for any name, which can be imported and inherited from, but not called."""
    if name.startswith("__"):
        raise AttributeError(name)

    def refuse(*_: object, **__: object) -> None:
        raise NotImplementedError(f"{__name__}.{name} is left out of the device's Python.")

    return type(name, (), {"__init__": refuse})
