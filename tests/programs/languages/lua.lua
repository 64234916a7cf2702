local value = {}
for _ = 1, tonumber(io.read()) do
  local face, points = io.read():match("(%S+) (%S+)")
  value[face] = tonumber(points)
end
local width, height = io.read("n", "n", "l")
local function grid()
  local rows = {}
  for y = 1, height do rows[y] = io.read() end
  return function(x, y) return x >= 1 and x <= width and rows[y] and rows[y]:sub(x, x) or "." end
end
local premium, before, after = grid(), grid(), grid()
local words, played = {}, 0
for y = 1, height do
  for x = 1, width do
    if before(x, y) ~= after(x, y) then played = played + 1 end
    for dx = 0, 1 do
      local dy, i, j = 1 - dx, x, y
      local word, sum, factor, fresh = "", 0, 1, false
      while after(x - dx, y - dy) == "." and after(i, j) ~= "." do
        local is_new = before(i, j) == "."
        local square = is_new and premium(i, j) or "."
        word, fresh = word .. after(i, j), fresh or is_new
        sum = sum + value[after(i, j)] * (({l = 2, L = 3})[square] or 1)
        factor = factor * (({w = 2, W = 3})[square] or 1)
        i, j = i + dx, j + dy
      end
      if fresh and #word > 1 then table.insert(words, {word, sum * factor}) end
    end
  end
end
table.sort(words, function(a, b) return a[1] < b[1] end)
if played == 7 then table.insert(words, {"Bonus", 50}) end
local total = 0
for _, row in ipairs(words) do
  print(row[1] .. " " .. row[2])
  total = total + row[2]
end
print("Total " .. total)
