add_executable(bench_launch bench_launch.cpp)
target_link_libraries(bench_launch PRIVATE sortie_workflows sortie_jobtestsupport)
set_target_properties(bench_launch PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench-bin")
add_dependencies(bench_launch sortie sortie-agent)

add_executable(bench_environment bench_environment.cpp)
target_link_libraries(bench_environment PRIVATE sortie_jobtestsupport)
set_target_properties(bench_environment PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench-bin")
add_dependencies(bench_environment sortie sortie-agent)
