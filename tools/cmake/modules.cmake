find_package(PkgConfig REQUIRED)

# On Windows, SDL's flags would replace main() and take the console away.
function(beatfall_keep_own_main package)
    foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS INTERFACE_LINK_LIBRARIES)
        get_property(flags TARGET ${package} PROPERTY ${property})
        list(FILTER flags EXCLUDE REGEX "SDL_main|SDL2main|mingw32(\\.a)?$|^-mwindows")
        set_property(TARGET ${package} PROPERTY ${property} ${flags})
    endforeach()
    set_property(TARGET ${package} APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS SDL_MAIN_HANDLED)
endfunction()

# beatfall_link_packages(TARGET [PRIVATE] pkg-config-name...)
# Links outside libraries. With PRIVATE, what uses the target does not see their headers.
function(beatfall_link_packages target)
    cmake_parse_arguments(arg "PRIVATE" "" "" ${ARGN})
    set(scope PUBLIC)
    if(arg_PRIVATE)
        set(scope PRIVATE)
    endif()
    foreach(package ${arg_UNPARSED_ARGUMENTS})
        string(MAKE_C_IDENTIFIER "package_${package}" name)
        if(NOT TARGET PkgConfig::${name})
            pkg_check_modules(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
            if(WIN32)
                beatfall_keep_own_main(PkgConfig::${name})
            endif()
        endif()
        target_link_libraries(${target} ${scope} PkgConfig::${name})
        if(package STREQUAL sdl2) # SDL.h would bring in every x86 intrinsic: half a second a file
            target_compile_definitions(${target} ${scope} SDL_DISABLE_IMMINTRIN_H)
        endif()
    endforeach()
endfunction()

# Lets the module include any header of the current folder as "NAME/header.h", and what links it
# only those listed, or all if none is. Its tests and tools link NAME_internals to see the rest.
function(beatfall_publish_headers name)
    set(all ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${all})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${all}/${name} SYMBOLIC)
    add_library(${name}_internals INTERFACE)
    target_include_directories(${name}_internals INTERFACE ${all})
    target_link_libraries(${name}_internals INTERFACE ${name})
    if(NOT ARGN)
        target_include_directories(${name} PUBLIC ${all})
        return()
    endif()

    set(public ${PROJECT_BINARY_DIR}/public/${name})
    file(REMOVE_RECURSE ${public})
    foreach(header ${ARGN})
        if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${header})
            message(FATAL_ERROR "${name} has no header ${header} to make public")
        endif()
        get_filename_component(folder ${public}/${name}/${header} DIRECTORY)
        file(MAKE_DIRECTORY ${folder})
        file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${public}/${name}/${header} SYMBOLIC)
    endforeach()
    target_include_directories(${name} PRIVATE ${all} INTERFACE ${public})
endfunction()

# beatfall_module(NAME [PUBLIC header...] [USES module...] [PACKAGES pkg-config-name...]
#                 [ONLY regex] [EXCLUDE regex])
# Makes a library of the C files under the current folder. It sees the public headers of the
# modules it uses and no others, so an include against the architecture fails to build.
function(beatfall_module name)
    cmake_parse_arguments(arg "" "ONLY;EXCLUDE" "PUBLIC;USES;PACKAGES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
    if(arg_ONLY)
        list(FILTER sources INCLUDE REGEX ${arg_ONLY})
    endif()
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
    endif()
    add_library(${name} STATIC ${sources})
    beatfall_publish_headers(${name} ${arg_PUBLIC})
    target_link_libraries(${name} PUBLIC ${arg_USES})
    beatfall_link_packages(${name} ${arg_PACKAGES})
endfunction()

# Builds `source` and the outside library that it needs as a file of their own, which `owner` loads
# when it first needs them (player/base/module.h).
function(beatfall_loadable_module owner source)
    get_filename_component(name ${source} NAME_WE)
    add_library(${name} MODULE ${source})
    set_target_properties(${name} PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/beatfall)
    beatfall_link_packages(${name} gmodule-no-export-2.0 ${ARGN})
    add_dependencies(${owner} ${name})
    install(TARGETS ${name} LIBRARY DESTINATION lib/beatfall)
endfunction()

# Writes `header` with a line X(NAME) for each file NAME`suffix`.c under the current folder, so
# that a table of such things needs no list kept by hand.
function(beatfall_list_files target header suffix)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS *${suffix}.c)
    list(TRANSFORM files REPLACE "^.*/(.*)\\.c$" "X(\\1)\n")
    list(SORT files)
    string(JOIN "" lines ${files})
    file(CONFIGURE OUTPUT generated/${header} CONTENT "${lines}")
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
