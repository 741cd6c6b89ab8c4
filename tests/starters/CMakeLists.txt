sortie_tests(LIBRARIES sortie_starters sortie_spec PROGRAMS sortie TIMEOUT 900)
