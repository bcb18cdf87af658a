beatfall_module(input USES base PACKAGES sdl2)
