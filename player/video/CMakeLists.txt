beatfall_module(video
    PUBLIC bga.h gallery.h movie.h picture.h video.h
    USES skin chart platform
    PACKAGES sdl2 SDL2_image libpng libgif fontconfig freetype2 harfbuzz gmodule-no-export-2.0
    EXCLUDE "^movie_decoder\\.c$")

# Loaded when a video is first named: see movie_decoder.h.
add_library(movie_decoder MODULE movie_decoder.c)
set_target_properties(movie_decoder PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/beatfall)
target_include_directories(movie_decoder PRIVATE
    ${PROJECT_BINARY_DIR}/include/base ${PROJECT_BINARY_DIR}/include/video)
target_link_libraries(movie_decoder PUBLIC m)
beatfall_link_packages(movie_decoder glib-2.0 libavformat libavcodec libavutil libswscale)
add_dependencies(video movie_decoder)
