# Each bench_NAME.c is a program that prints rows. A bench_NAME.cmake beside it may add to it,
# such as the library that it is compared with. It must not require that library, since players
# configure this folder too.
beatfall_module(benchmarks EXCLUDE "(^|/)(bench_|hash_files)"
    USES commands support audio_internals library_internals screens_internals shmup_internals
         video_internals)
add_executable(hash_files hash_files.c)
target_link_libraries(hash_files PRIVATE crypto pthread)
add_dependencies(benchmarks hash_files)
file(GLOB_RECURSE programs CONFIGURE_DEPENDS bench_*.c)
foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    add_executable(${name} ${program})
    target_link_libraries(${name} PUBLIC benchmarks)
endforeach()
file(GLOB_RECURSE extras CONFIGURE_DEPENDS bench_*.cmake)
foreach(extra ${extras})
    include(${extra})
endforeach()
