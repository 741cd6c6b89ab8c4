sortie_tests(LIBRARIES sortie_agent)
