sortie_tests(LIBRARIES sortie_protocol PROGRAMS sortie-agent)
