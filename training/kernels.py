"""Compiles a file of games/ and runs its kernels, on a processor or on an NVIDIA GPU."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent / "games"
INCLUDES = [f"-I{FOLDER}", f"-I{FOLDER.parents[1] / 'src'}"]
STANDARD_HEADERS = (
    "algorithm array bit cassert chrono cmath cstdint cstdlib span string string_view"
)


@functools.cache
def compile_for_processor(game: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/games.so"
        flags = ["-std=c++20", "-O3", "-march=native", "-shared", "-fPIC", *INCLUDES]
        subprocess.run(["c++", *flags, FOLDER / f"{game}.cpp", "-o", library], check=True)
        return ctypes.CDLL(library)


class ProcessorKernels:
    def __init__(self, game: str) -> None:
        self.library = compile_for_processor(game)

    def run(self, name: str, batch: int, step: int, blocks: int, threads: int) -> None:
        self.library[name](ctypes.c_void_p(batch), step, blocks)


def checked(result: tuple[Any, ...]) -> Any:
    """CUDA's bindings return a status, and then any value."""
    if result[0] != 0:
        raise RuntimeError(f"CUDA failed: {result[0]!r}")
    return result[-1]


def compile_for_gpu(game: str, architecture: str) -> bytes:
    from cuda.bindings import nvrtc

    names = STANDARD_HEADERS.encode().split()
    headers = [(FOLDER / "device_library.hpp").read_bytes()] * len(names)
    source = f'#include "{game}.cpp"'.encode()
    program = checked(nvrtc.nvrtcCreateProgram(source, b"games.cu", len(names), headers, names))
    flags = ["-std=c++20", "-default-device", "-device-int128", "-use_fast_math", *INCLUDES]
    options = [flag.encode() for flag in [*flags, f"-arch={architecture}"]]
    if nvrtc.nvrtcCompileProgram(program, len(options), options)[0] != 0:
        log = bytearray(checked(nvrtc.nvrtcGetProgramLogSize(program)))
        nvrtc.nvrtcGetProgramLog(program, log)
        raise RuntimeError(log.decode())
    binary = bytearray(checked(nvrtc.nvrtcGetCUBINSize(program)))
    checked(nvrtc.nvrtcGetCUBIN(program, binary))
    return bytes(binary)


class GpuKernels:
    """PyTorch must have used the GPU already, since this shares its context."""

    def __init__(self, game: str) -> None:
        import torch
        from cuda.bindings import driver

        binary = compile_for_gpu(game, "sm_{}{}".format(*torch.cuda.get_device_capability()))
        self.driver = driver
        self.stream = torch.cuda.current_stream
        self.module = checked(driver.cuModuleLoadData(binary))

    def run(self, name: str, batch: int, step: int, blocks: int, threads: int) -> None:
        kernel = checked(self.driver.cuModuleGetFunction(self.module, name.encode()))
        arguments = ((batch, step), (ctypes.c_void_p, ctypes.c_int))
        shape = (blocks, 1, 1, threads, 1, 1)
        stream = self.driver.CUstream(self.stream().cuda_stream)
        checked(self.driver.cuLaunchKernel(kernel, *shape, 0, stream, arguments, 0))
