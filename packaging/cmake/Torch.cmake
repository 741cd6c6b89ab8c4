# Defines Sortie::Torch from a conda prefix, an unpacked LibTorch or a PyTorch wheel.
# Torch's own CMake package is not used: it needs the CUDA toolkit for a CUDA build, and its prefix on the
# search path would hand that prefix's zlib, protobuf and the like to the rest of the build.
include_guard(GLOBAL)

set(SORTIE_TORCH "" CACHE PATH "LibTorch: a conda prefix, a LibTorch folder or a wheel's torch folder")
set(torch_root "${SORTIE_TORCH}")
if(NOT torch_root)
    set(torch_root "${SORTIE_DEPS}/libtorch")
endif()

file(GLOB wheel_folders "${torch_root}/lib/python3*/site-packages/torch")
set(torch_prefix "")
foreach(folder IN ITEMS "${torch_root}" "${torch_root}/libtorch" "${torch_root}/torch" ${wheel_folders})
    if(EXISTS "${folder}/include/ATen/ATen.h" AND EXISTS "${folder}/lib/libtorch_cpu.so")
        set(torch_prefix "${folder}")
        break()
    endif()
endforeach()
if(NOT torch_prefix)
    message(FATAL_ERROR "No LibTorch in ${torch_root}. Run packaging/setup.sh, or set SORTIE_TORCH to a folder "
                        "that holds include/ATen and lib/libtorch_cpu.so.")
endif()

# These are passed as linker flags. Given files, CMake warns that the folder's zlib hides the system's.
set(torch_libraries "-Wl,${torch_prefix}/lib/libtorch_cpu.so" "-Wl,${torch_prefix}/lib/libc10.so")
# A conda build needs the newer C++ runtime that comes with it.
if(EXISTS "${torch_prefix}/lib/libstdc++.so.6")
    list(APPEND torch_libraries "-Wl,${torch_prefix}/lib/libstdc++.so.6")
endif()
# Nothing names a symbol of the CUDA library: it registers its kernels when it is loaded.
if(EXISTS "${torch_prefix}/lib/libtorch_cuda.so")
    list(APPEND torch_libraries "-Wl,--push-state,--no-as-needed,${torch_prefix}/lib/libtorch_cuda.so,--pop-state")
endif()

add_library(Sortie::Torch INTERFACE IMPORTED GLOBAL)
target_include_directories(Sortie::Torch INTERFACE
    "${torch_prefix}/include" "${torch_prefix}/include/torch/csrc/api/include")
target_link_libraries(Sortie::Torch INTERFACE ${torch_libraries})
# What LibTorch itself needs lies beside it, or where a wheel's RUNPATH says; the loader finds both.
target_link_options(Sortie::Torch INTERFACE -Wl,--allow-shlib-undefined)
set(SORTIE_TORCH_LIBRARY_DIR "${torch_prefix}/lib" CACHE INTERNAL "For the RUNPATH of what links LibTorch")
