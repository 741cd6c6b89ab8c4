sortie_tests(LIBRARIES sortie_offers Qt6::Network PROGRAMS sortie)
