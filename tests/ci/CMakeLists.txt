sortie_tests()
