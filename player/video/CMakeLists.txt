beatfall_module(video
    PUBLIC bga.h gallery.h movie.h palette.h picture.h video.h
    USES skin chart platform
    PACKAGES sdl2 SDL2_image libpng libgif fontconfig freetype2 harfbuzz
    EXCLUDE "^movie_decoder\\.c$")

# Loaded when a video is first named: see movie_decoder.h.
beatfall_loadable_module(video movie_decoder.c libavformat libavcodec libavutil libswscale)
target_include_directories(movie_decoder PRIVATE
    ${PROJECT_BINARY_DIR}/include/base ${PROJECT_BINARY_DIR}/include/video)
target_link_libraries(movie_decoder PUBLIC m)
