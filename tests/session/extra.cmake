foreach(program test_seek test_song_sounds)
    target_link_libraries(${program} PUBLIC audio_helpers)
    target_include_directories(${program} PRIVATE audio)
endforeach()
