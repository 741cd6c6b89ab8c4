sortie_tests(LIBRARIES sortie_metrics PROGRAMS sortie)
