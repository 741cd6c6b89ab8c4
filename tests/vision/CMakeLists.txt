find_package(OpenCV 4 REQUIRED COMPONENTS imgcodecs)
find_package(ZLIB REQUIRED)
sortie_tests(LIBRARIES sortie_detection sortie_vision_image opencv_imgcodecs ZLIB::ZLIB
             PROGRAMS sortie-infer LABELS vision TIMEOUT 3000)
# The first run trains inside test functions, for longer than Qt Test's usual five minutes on a busy machine.
set_property(TEST tst_trainerparity APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1800000)
set_target_properties(tst_images PROPERTIES BUILD_RPATH "${PROJECT_BINARY_DIR}/lib")
target_link_options(tst_images PRIVATE -Wl,--disable-new-dtags)
target_link_libraries(tst_trainerparity PRIVATE Qt6::Gui)
target_include_directories(tests_vision_helpers PUBLIC .)
sortie_add_folders()
