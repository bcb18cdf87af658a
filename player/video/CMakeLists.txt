beatfall_module(video USES skin PACKAGES sdl2 SDL2_image libpng libgif fontconfig freetype2 harfbuzz x11)
