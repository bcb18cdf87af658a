beatfall_module(session USES platform chart rules shmup audio db settings)
