-- What Wireshark 4.0 (Lua 5.2) and 4.4 (Lua 5.4) both have.
std = "lua52"
max_line_length = 120
-- Wireshark's own names, and the table that the command writes in front of the plug-in.
read_globals = {
  "Address", "ByteArray", "Dissector", "FileHandler", "Int64", "Pref", "Proto", "ProtoExpert", "ProtoField", "UInt64",
  "base", "expert", "ftypes", "gui_enabled", "register_filehandler", "register_postdissector",
}
globals = { "GENERATED" }
