beatfall_module(screens USES app history library)
