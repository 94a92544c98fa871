-- One row of the file is one order line. The end of the file's name sets its format.
copy {{ lines }} to {{ path | literal }}
