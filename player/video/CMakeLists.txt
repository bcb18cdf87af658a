beatfall_module(video USES skin PACKAGES sdl2 SDL2_image libpng fontconfig freetype2 harfbuzz)

# The rasteriser's loops are vectorised only at -O3.
if(NOT BEATFALL_SANITIZE)
    set_source_files_properties(device/span.c PROPERTIES COMPILE_OPTIONS -O3)
endif()
