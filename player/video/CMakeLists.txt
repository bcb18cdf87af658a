beatfall_module(video USES skin PACKAGES sdl2 SDL2_image SDL2_ttf fontconfig)
