# Development tools; none is shipped. Each folder with a CMakeLists.txt is one.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/../bin)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
if(WIN32) # only what the tests use
    list(FILTER lists INCLUDE REGEX "/simulation/CMakeLists.txt$")
endif()
foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
    get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
    if(targets)
        add_dependencies(everything ${targets})
    endif()
endforeach()
