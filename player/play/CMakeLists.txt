beatfall_module(play USES chart rules shmup audio db settings)
