beatfall_module(library USES chart db PACKAGES gmodule-no-export-2.0 EXCLUDE "_module\\.c$")

# Loaded when first needed: see modules/modules.h.
function(library_add_module name package)
    add_library(${name} MODULE modules/${name}.c)
    set_target_properties(${name} PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/beatfall)
    beatfall_link_packages(${name} gmodule-no-export-2.0 ${package})
    add_dependencies(library ${name})
    install(TARGETS ${name} LIBRARY DESTINATION lib/beatfall)
endfunction()

library_add_module(download_module libcurl)
library_add_module(archive_module libarchive)
