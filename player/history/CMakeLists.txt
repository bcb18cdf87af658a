beatfall_module(history USES rules shmup db)
