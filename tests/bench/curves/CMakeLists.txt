add_executable(bench_curves bench_curves.cpp ../../ui/terminal/localpty.cpp)
target_include_directories(bench_curves PRIVATE ../../ui/terminal)
target_link_libraries(bench_curves PRIVATE sortie_testsupport sortie_ui_charts sortie_ui_log sortie_ui_terminal)
set_target_properties(bench_curves PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench-bin")
