# The interpreter that ours is compared with, where it is installed.
find_library(LIBBULLETML bulletml)
if(LIBBULLETML)
    target_link_libraries(bench_bulletml PRIVATE ${LIBBULLETML})
    target_compile_definitions(bench_bulletml PRIVATE HAVE_LIBBULLETML)
endif()
