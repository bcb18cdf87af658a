beatfall_module(settings USES base)
