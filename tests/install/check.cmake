# Packs BUILD and unpacks it under WORK. Its command, and the project in this folder, then mend the bundled drawing.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(configure folder)
  run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${WORK}/${folder} -G ${GENERATOR}
      -DCMAKE_CXX_COMPILER=${COMPILER} ${ARGN})
endfunction()

cmake_path(SET source NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
set(drawing ${source}/examples/demo/site.dxf)
file(REMOVE_RECURSE ${WORK})
run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -G TGZ -B ${WORK} -D CPACK_PACKAGE_FILE_NAME=prefix)
file(ARCHIVE_EXTRACT INPUT ${WORK}/prefix.tar.gz DESTINATION ${WORK})

# Exit 1 only says that some text found no room.
execute_process(COMMAND ${WORK}/prefix/bin/elbowroom fix ${drawing} -o ${WORK}/mended.dxf RESULT_VARIABLE status)
if(NOT status MATCHES "^[01]$" OR NOT EXISTS ${WORK}/mended.dxf)
  message(FATAL_ERROR "The packed command ended with ${status}")
endif()

configure(finds -DCMAKE_PREFIX_PATH=${WORK}/prefix)
run(${CMAKE_COMMAND} --build ${WORK}/finds)
run(${WORK}/finds/uses_geometry)
run(${WORK}/finds/uses_drawing ${drawing})

# To build this one too would compile the libraries a second time.
configure(fetches -DSOURCE=${source})
