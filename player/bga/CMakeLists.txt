beatfall_module(bga USES chart video)
