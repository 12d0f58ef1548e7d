"""Tells the build which packages to depend on.

onnxruntime comes only as wheels, and an environment marker can't see musl, an old glibc or macOS,
or a 32-bit Python. So it is left out when the Python that is installing the game has no wheel.
"""

from collections.abc import Iterable
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import Tag, sys_tags

_LINUX_AND_WINDOWS = {"manylinux_2_28_x86_64", "manylinux_2_28_aarch64", "win_amd64", "win_arm64"}
_ONNXRUNTIME_WHEELS = {
    **dict.fromkeys(
        ("cp311", "cp312", "cp313"),
        _LINUX_AND_WINDOWS | {"macosx_13_0_arm64", "macosx_13_0_x86_64"},
    ),
    "cp314": _LINUX_AND_WINDOWS | {"macosx_14_0_arm64"},
}


def has_onnxruntime_wheel(tags: Iterable[Tag]) -> bool:
    return any(tag.platform in _ONNXRUNTIME_WHEELS.get(tag.abi, ()) for tag in tags)


class DependenciesHook(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = list(self.config["dependencies"])
        if has_onnxruntime_wheel(sys_tags()):
            runtime = metadata["optional-dependencies"]["sentence-model"]
            metadata["dependencies"] += [f"{name}; {self.config['marker']}" for name in runtime]
