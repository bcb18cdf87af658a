-- What the cases share. A frame shows only the destinations of the part that its title names.
local state = require("main_state")
local kit = {}

function kit.skin(type, fields)
    fields.type = type
    fields.source = {{id = 0, path = "../common/sheet.size"}, {id = 1, path = "../common/film.mp4"},
                     {id = 2, path = "../common/broken.size"}}
    fields.font = {{id = 0, path = "../fonts/page0.size"}, {id = 1, path = "../fonts/tiny.fnt"},
                   {id = 2, path = "../fonts/tiny.fnt", type = 1}}
    return fields
end

-- With no keys of its own it stands in the box 100,200,40,20.
function kit.show(part, id, fields)
    fields = fields or {}
    fields.id = id
    fields.draw = function() return state.text(10) == part end
    fields.dst = fields.dst or {{x = 100, y = 200, w = 40, h = 20}}
    return fields
end

-- A picture that tells by its x which it is.
function kit.cell(id, x)
    return {id = id, src = 0, x = x, y = 0, w = 10, h = 10}
end

return kit
