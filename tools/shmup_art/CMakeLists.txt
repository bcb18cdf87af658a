beatfall_module(shmup_art USES songs screens_internals EXCLUDE "^main\\.c$")
add_executable(make_shmup_art main.c)
target_link_libraries(make_shmup_art PRIVATE shmup_art)
