include(Torch)
find_package(OpenCV 4 REQUIRED COMPONENTS core imgproc imgcodecs)
find_package(JPEG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(Exif REQUIRED IMPORTED_TARGET GLOBAL libexif)
pkg_check_modules(WebpDemux REQUIRED IMPORTED_TARGET libwebpdemux)

# sortie_vision_part(NAME [PUBLIC targets...] [PRIVATE targets...]) makes a library of the folder NAME.
# The parts that need no LibTorch are apart so that tests and the fuzzer can link them alone.
function(sortie_vision_part name)
    cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
    add_library(sortie_vision_${name} STATIC ${sources})
    target_link_libraries(sortie_vision_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_compile_options(sortie_vision_${name} PRIVATE -ftree-vectorize)
    if(NOT name MATCHES "checkpoint|image")
        target_compile_options(sortie_vision_${name} PRIVATE ${sortie_skipped_checks})
    endif()
endfunction()

sortie_vision_part(checkpoint PUBLIC sortie_platform PRIVATE ZLIB::ZLIB)
sortie_vision_part(image PUBLIC sortie_vision_checkpoint sortie_detection opencv_core opencv_imgproc
                   PRIVATE PkgConfig::Exif JPEG::JPEG PNG::PNG)
sortie_vision_part(nn PUBLIC sortie_vision_image Sortie::Torch PRIVATE OpenMP::OpenMP_CXX)
sortie_vision_part(rcnn PUBLIC sortie_vision_nn PRIVATE PkgConfig::YamlCpp)
sortie_vision_part(yolo PUBLIC sortie_vision_nn PRIVATE nlohmann_json::nlohmann_json)
sortie_vision_part(worker PUBLIC sortie_vision_yolo sortie_vision_rcnn)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    sortie_vision_part(kernels PUBLIC sortie_platform)
    target_link_libraries(sortie_vision_nn PRIVATE sortie_vision_kernels)
    target_compile_options(sortie_vision_kernels PRIVATE -O2 -ffp-contract=fast -mavx2 -mfma ${sortie_kernel_checks})
    set_source_files_properties(kernels/avx512.cpp PROPERTIES
        COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512dq;-mavx512vl;-mavx512bf16")
endif()

add_library(sortie-codecs MODULE codecs/codecs.cpp)
target_include_directories(sortie-codecs PRIVATE ..)
target_link_libraries(sortie-codecs PRIVATE opencv_imgcodecs opencv_imgproc PkgConfig::WebpDemux)
set_target_properties(sortie-codecs PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# The thread sanitizer cannot see how OpenMP's threads wait for each other, so its tests get the usual build's worker.
if(SORTIE_SANITIZE STREQUAL "thread")
    add_custom_target(sortie-infer
        "${CMAKE_COMMAND}" -E create_symlink "${PROJECT_BINARY_DIR}/../bin/sortie-infer"
        "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/sortie-infer")
    return()
endif()

add_executable(sortie-infer main.cpp)
target_link_libraries(sortie-infer PRIVATE sortie_vision_worker)
set_target_properties(sortie-infer PROPERTIES BUILD_RPATH "${SORTIE_TORCH_LIBRARY_DIR};${PROJECT_BINARY_DIR}/lib")
add_dependencies(sortie-infer sortie-codecs)
# RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH. People who train often have another LibTorch on that path
# (importing conda's cv2 puts it there), and it would be loaded in place of ours and crash.
target_link_options(sortie-infer PRIVATE -Wl,--disable-new-dtags)
