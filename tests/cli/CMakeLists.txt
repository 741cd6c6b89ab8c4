sortie_tests(PROGRAMS sortie)
add_dependencies(tst_libraries sortie-desktop sortie-infer)
