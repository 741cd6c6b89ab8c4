sortie_tests(LIBRARIES sortie_spec PROGRAMS sortie)
