add_executable(bench_launch bench_launch.cpp)
target_link_libraries(bench_launch PRIVATE sortie_app sortie_jobtestsupport)
set_target_properties(bench_launch PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench-bin")
add_dependencies(bench_launch sortie sortie-agent)
