beatfall_module(platform)
