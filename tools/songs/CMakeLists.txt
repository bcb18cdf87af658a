beatfall_module(songs USES base PACKAGES sndfile libebur128 SDL2_image EXCLUDE "^main\\.c$")
add_executable(make_songs main.c)
target_link_libraries(make_songs PRIVATE songs)
