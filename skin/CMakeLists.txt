beatfall_module(skin USES base)
