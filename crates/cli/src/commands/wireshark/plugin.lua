-- This plug-in decodes nothing. When a capture is opened it runs the gamewire command on it, keeps what
-- that prints in a temporary file, and draws each frame's tree from there. It needs Lua 5.2 or later.

local IS_WINDOWS = package.config:sub(1, 1) == "\\"

-- A second copy of this file finds the name taken.
local is_first, gamewire = pcall(Proto, "gamewire", "gamewire")
if not is_first then
  return
end

gamewire.prefs.options = Pref.string("Options", "", "As for -o, with blanks between them: uo.client-version=7.0.50.0")
gamewire.prefs.ports = Pref.string("Ports", "", "As for --port, with blanks between them: 5000=uo")

local EXPERTS = {
  error = ProtoExpert.new("gamewire.error", "Malformed message", expert.group.MALFORMED, expert.severity.ERROR),
  warning = ProtoExpert.new("gamewire.warning", "A gap or a guess", expert.group.SEQUENCE, expert.severity.WARN),
  note = ProtoExpert.new("gamewire.note", "Not dissected", expert.group.UNDECODED, expert.severity.WARN),
}
gamewire.experts = { EXPERTS.error, EXPERTS.warning, EXPERTS.note }

---------------------------------------------------------------------------------------------------------
-- The protocols and their fields

local protocols, handles, game_ports = { gamewire = gamewire }, {}, {}
-- By a field's number.
local fields, converters = {}, {}

local NOT_FINITE = { NaN = 0 / 0, inf = math.huge, ["-inf"] = -math.huge }

local function to_float(text)
  return NOT_FINITE[text] or tonumber(text)
end

-- A type that has none takes no value. Bytes are read from their place.
local CONVERTERS = {
  FLOAT = to_float,
  DOUBLE = to_float,
  STRING = tostring,
  IPv4 = Address.ip,
  INT64 = Int64.new,
  UINT64 = UInt64.new,
  NONE = false,
  BYTES = false,
}

local function register_fields()
  local lists = {}
  for _, game in ipairs(GENERATED.games) do
    -- Another dissector may have the name. The fields then belong to this plug-in's own protocol.
    local is_free, protocol = pcall(Proto, game.name, game.title)
    protocols[game.name] = is_free and protocol or gamewire
    lists[protocols[game.name]] = {}
    -- Only of a dissector can Wireshark be asked whether any of its protocol's fields is wanted.
    if is_free then
      protocol.dissector = function() end
      handles[game.name] = Dissector.get(game.name)
    end
    for _, port in ipairs(game.ports) do
      game_ports[port] = true
    end
  end
  for name, type, radix, names, doc in GENERATED.fields:gmatch("(%S+)\t(%w+)\t(%u+)\t(%d+)\t([^\n]*)\n") do
    local label, values = name:match("[^.]+$"), GENERATED.names[tonumber(names)]
    local field = ProtoField.new(label, name, ftypes[type], values, base[radix], nil, doc)
    local convert = CONVERTERS[type] == nil and tonumber or CONVERTERS[type]
    table.insert(lists[protocols[name:match("^%w+")]], field)
    fields[#fields + 1], converters[#fields + 1] = field, convert
  end
  for protocol, list in pairs(lists) do
    protocol.fields = list
  end
  GENERATED.fields, GENERATED.names = nil, nil
end

register_fields()

---------------------------------------------------------------------------------------------------------
-- Running the command

local function exists(path)
  local file = io.open(path, "rb")
  return file and file:close()
end

local function command_path()
  local given = os.getenv("GAMEWIRE")
  if given and given ~= "" then
    return given
  end
  return exists(GENERATED.command) and GENERATED.command or "gamewire"
end

local function to_hex(text)
  return (text:gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end))
end

-- The command's path is the only text that a shell gets to see. All other text goes in hex.
local function run(arguments)
  local path = command_path()
  if IS_WINDOWS then
    -- cmd.exe expands % even between quotes, and takes the outermost pair of quotes off.
    local quoted = path:gsub('"', ""):gsub("%%", '"^%%"')
    return io.popen(('""%s" wireshark feed %s 2>&1"'):format(quoted, arguments))
  end
  return io.popen(("'%s' wireshark feed %s 2>&1"):format(path:gsub("'", "'\\''"), arguments))
end

-- What is known of the open capture: `store` has the chunks, and `offsets` the last one of each frame.
local capture = {}

local function check_greeting(line)
  local version, stamp = (line or ""):match("^gamewire (%S+) (%x+)$")
  if not version then
    local said = (line or "it printed nothing"):sub(1, 200):gsub("[^ -~]", "?")
    return ("the command %s is missing, or too old (%s). Install gamewire and run `gamewire wireshark install`, "
      .. "or set the variable GAMEWIRE to its path"):format(command_path(), said)
  elseif stamp ~= GENERATED.stamp then
    return ("this plug-in was written by gamewire %s, and the command is a newer or older build, of %s. "
      .. "Run `gamewire wireshark install`, and start Wireshark anew"):format(GENERATED.version, version)
  end
end

-- Each chunk is stored after its length, and the offset of the frame's chunk before it.
local function store_chunks(pipe)
  local size = 0
  for line in pipe:lines() do
    local frame, length = line:match("^(%d+) (%d+)$")
    local text = frame and pipe:read(tonumber(length))
    if not text then
      capture.last_frame = tonumber(line:match("^end (%d+)$"))
      return
    elseif frame == "0" then
      capture.note = text
    else
      frame = tonumber(frame)
      local head = length .. " " .. (capture.offsets[frame] or "") .. "\n"
      if not capture.store:write(head, text) then
        capture.note = "the temporary folder is full"
        return
      end
      capture.offsets[frame], size = size, size + #head + #text
    end
  end
  if size > 0 then
    capture.note = "the command stopped before the end of the capture"
  end
end

local function read_capture(copy)
  local options, ports = to_hex(gamewire.prefs.options), to_hex(gamewire.prefs.ports)
  local file = copy and " --file=" .. to_hex(copy) or ""
  local pipe = run(("--options=%s --ports=%s%s"):format(options, ports, file))
  capture.note = check_greeting(pipe and pipe:read("*l"))
  if not capture.note then
    capture.store = io.tmpfile()
    if capture.store then
      store_chunks(pipe)
    else
      capture.note = "no temporary file can be made"
    end
  end
  if pipe then
    pipe:close()
  end
  if next(capture.offsets) then
    -- Each item leaves short-lived objects behind, and this mode halves their cost. Lua 5.3 lacks it.
    pcall(collectgarbage, "generational")
  end
end

---------------------------------------------------------------------------------------------------------
-- Windows hands no open file down to a program that it starts, so there the command gets a copy. It is
-- made by a reader that is asked first about each file, and then declines it.

local next_copy, copy_note

local CAPTURE_STARTS = { D4C3B2A1 = true, A1B2C3D4 = true, ["4D3CB2A1"] = true, A1B23C4D = true, ["0A0D0D0A"] = true }

-- Reading a pipe would leave nothing for tshark. Only one whose input is a terminal surely has a file.
local function may_be_pipe()
  if gui_enabled() or os.getenv("GAMEWIRE_NO_PIPE") then
    return false
  end
  local pipe = run("--terminal")
  local answer = pipe and pipe:read("*l")
  return not (pipe and pipe:close() and answer == "true")
end

local function copy_capture(file)
  local piece = file:read(4)
  if not CAPTURE_STARTS[to_hex(piece or ""):upper()] then
    return
  elseif may_be_pipe() then
    copy_note = "tshark may be reading a pipe. If it is not, set the variable GAMEWIRE_NO_PIPE"
    return
  end
  if next_copy then
    os.remove(next_copy)
  end
  next_copy = os.tmpname()
  local copy = io.open(next_copy, "wb")
  while copy and piece and #piece > 0 and copy:write(piece) do
    piece = file:read(65536)
  end
  if copy then
    copy:close()
  end
end

local function register_copier()
  local copier = FileHandler.new("gamewire's copier", "gamewire_copier", "Copies a capture, and declines it", "rms")
  function copier.read_open(file)
    copy_capture(file)
    return false
  end
  local function decline()
    return false
  end
  copier.read, copier.seek_read = decline, decline
  register_filehandler(copier)
end

local NEEDS_COPY = IS_WINDOWS
if NEEDS_COPY then
  register_copier()
end

local function start_capture()
  local is_kept = NEEDS_COPY and not next_copy and capture.store
  if is_kept then
    -- No file has been opened since: this is the same capture, which is dissected anew.
    return
  elseif capture.store then
    capture.store:close()
  end
  capture = { offsets = {}, note = copy_note }
  if next_copy or not NEEDS_COPY then
    read_capture(next_copy)
  end
  if next_copy then
    os.remove(next_copy)
    next_copy = nil
  end
end

---------------------------------------------------------------------------------------------------------
-- Drawing

local HEAD = "^(%w*)\t(%d+)\t(%d+)\t(%x*)\t(%d)\t(%d+)\t([^\n]*)\n()"
local ITEM = "([^\t]+)\t([^\t]+)\t([^\t]+)\t([^\t]*)\t([^\n]*)\n"

local ITEM_KIND = "()([^\t]+)[^\n]*\n"
local REPLACES = ("="):byte()

local function memo(make)
  return setmetatable({}, {
    __index = function(known, text)
      known[text] = make(text)
      return rawget(known, text)
    end,
  })
end

local NUMBERS = memo(tonumber)

local KINDS = memo(function(text)
  local parent, slot, source, shown, hidden = text:match("(%d+) (%d+) (%d+) (%w+) (%d+)")
  return {
    parent = NUMBERS[parent],
    slot = NUMBERS[slot],
    source = NUMBERS[source],
    shown = shown,
    field = fields[NUMBERS[shown]],
    convert = converters[NUMBERS[shown]],
    hidden = fields[NUMBERS[hidden]],
    convert_hidden = converters[NUMBERS[hidden]],
  }
end)

local function add_field(tree, field, range, convert, value)
  if convert then
    return tree:add(field, range, convert(value))
  end
  return tree:add(field, range)
end

local function add_item(tree, kind, range, value)
  if kind.hidden then
    add_field(tree, kind.hidden, range, kind.convert_hidden, value):set_hidden()
  end
  if kind.field then
    return add_field(tree, kind.field, range, kind.convert, value)
  elseif kind.shown == "text" then
    return tree:add(range, value)
  elseif kind.shown == "protocol" then
    return tree:add(protocols[value], range)
  elseif EXPERTS[kind.shown] then
    return tree:add(range, value):add_proto_expert_info(EXPERTS[kind.shown], value)
  end
end

local function draw_items(lines, sources, root)
  local slots = { [0] = root }
  for kind, offset, length, value, remark in lines:gmatch(ITEM) do
    kind = KINDS[kind]
    local item = add_item(slots[kind.parent], kind, sources[kind.source]:range(NUMBERS[offset], NUMBERS[length]), value)
    if remark:byte() == REPLACES then
      item:set_text(remark:sub(2))
    elseif remark ~= "" then
      item:append_text(remark)
    end
    slots[kind.slot] = item
  end
end

-- For a tree that nobody sees, it adds only what a filter or a column asks for. Their answers hold for as
-- long as `occasion` is the same.
local function add_wanted_items(lines, sources, root, occasion)
  for at, kind in lines:gmatch(ITEM_KIND) do
    kind = KINDS[kind]
    if kind.asked_on ~= occasion then
      kind.asked_on = occasion
      kind.is_wanted = (kind.field and root:referenced(kind.field)) or (kind.hidden and root:referenced(kind.hidden))
        or kind.shown == "protocol" or EXPERTS[kind.shown]
    end
    if kind.is_wanted then
      local _, offset, length, value = lines:match(ITEM, at)
      add_item(root, kind, sources[kind.source]:range(NUMBERS[offset], NUMBERS[length]), value)
    end
  end
end

-- Gives the chunk's protocol and its text for the packet list, or nothing if it is not for this frame.
local function draw_chunk(text, tvb, pinfo, root)
  local game, length, after, proof, has_expert_info, tab_count, info, at = text:match(HEAD)
  local stop = tvb:captured_len() - after
  if stop < tonumber(length) or (proof ~= "" and tvb:bytes(stop - #proof / 2, #proof / 2):tohex() ~= proof) then
    return
  end
  if has_expert_info == "1" or not handles[game] or root:referenced(handles[game]) then
    local sources = { [0] = length == "0" and tvb or tvb:range(stop - length, length):tvb() }
    for index = 1, tonumber(tab_count) do
      local title, digits
      title, digits, at = text:match("^([^\t]*)\t(%x*)\n()", at)
      sources[index] = ByteArray.new(digits):tvb(title)
    end
    if root.visible then
      draw_items(text:sub(at), sources, root)
    else
      -- In tshark, what is asked for changes only from one pass to the next.
      add_wanted_items(text:sub(at), sources, root, gui_enabled() and {} or pinfo.visited)
    end
  end
  return game, info
end

local function draw_chunks(offset, tvb, pinfo, root)
  capture.store:seek("set", offset)
  local length, earlier = capture.store:read("*l"):match("(%d+) (%d*)")
  local text = capture.store:read(tonumber(length))
  local has_info = earlier ~= "" and draw_chunks(tonumber(earlier), tvb, pinfo, root)
  local game, info = draw_chunk(text, tvb, pinfo, root)
  if not game or game == "" then
    return has_info
  end
  local columns = pinfo.cols
  if has_info then
    columns.info:append(", " .. info)
  else
    columns.protocol:set(game:upper())
    columns.info:clear_fence()
    columns.info:set(info)
  end
  return true
end

local function draw_note(text, root)
  root:add(gamewire):append_text(": " .. text):add_proto_expert_info(EXPERTS.note, text)
end

-- A read filter gives the next frame the number of one that it drops, so those are counted.
local pass = {}

local function number_in_file(pinfo)
  local number = pinfo.number
  if not pinfo.visited then
    pass.dropped = pass.dropped + (number == pass.latest and 1 or 0)
    pass.latest, pass.shifts[number] = number, pass.dropped > 0 and pass.dropped or nil
  end
  return number + (pass.shifts[number] or 0)
end

function gamewire.init()
  pass = { dropped = 0, shifts = {} }
end

function gamewire.dissector(tvb, pinfo, root)
  if not pass.has_started then
    pass.has_started = true
    start_capture()
  end
  local number = number_in_file(pinfo)
  local offset = capture.offsets[number]
  local is_on_game_port = game_ports[pinfo.src_port] or game_ports[pinfo.dst_port]
  if offset then
    draw_chunks(offset, tvb, pinfo, root)
  end
  if is_on_game_port and number > (capture.last_frame or number) then
    draw_note("this frame came after the capture was read. Reload the capture to see it", root)
  elseif capture.note and (number == 1 or (is_on_game_port and not capture.last_frame and not offset)) then
    draw_note(capture.note, root)
  end
end

register_postdissector(gamewire)
