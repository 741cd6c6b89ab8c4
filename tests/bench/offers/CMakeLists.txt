add_executable(bench_offers bench_offers.cpp)
target_link_libraries(bench_offers PRIVATE sortie_ui_offers sortie_testsupport)
set_target_properties(bench_offers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench-bin")
