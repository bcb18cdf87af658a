beatfall_module(session USES chart rules shmup audio db settings)
