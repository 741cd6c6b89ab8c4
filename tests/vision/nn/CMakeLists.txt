sortie_tests(LIBRARIES sortie_vision_nn LABELS vision)
set_target_properties(tst_convolution PROPERTIES BUILD_RPATH "${SORTIE_TORCH_LIBRARY_DIR}")
add_test(NAME tst_convolution_avx2 COMMAND tst_convolution)
set_tests_properties(tst_convolution_avx2 PROPERTIES LABELS vision ENVIRONMENT ATEN_CPU_CAPABILITY=avx2)
