sortie_tests(LIBRARIES sortie_link PROGRAMS sortie)
