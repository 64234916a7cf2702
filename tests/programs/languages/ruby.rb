value = gets.to_i.times.to_h { face, points = gets.split; [face, points.to_i] }
_, h = gets.split.map(&:to_i)
premium, before, after = Array.new(3) { Array.new(h) { gets.chomp.chars } }
grid = premium.zip(before, after).map(&:transpose)
words = Set.new
(grid + grid.transpose).each do |line|
  line.chunk { |cell| cell[2] != '.' || nil }.each do |_, run|
    fresh = run.select { |cell| cell[1] == '.' }
    next if run.size < 2 || fresh.empty?
    sum = run.sum { |cell| value[cell[2]] } + fresh.sum { |cell| value[cell[2]] * ('.lL'.index(cell[0]) || 0) }
    words << [run.map(&:last).join, fresh.reduce(sum) { |s, cell| s * (('.wW'.index(cell[0]) || 0) + 1) }]
  end
end
rows = words.sort
rows << ['Bonus', 50] if grid.flatten(1).count { |cell| cell[1] != cell[2] } == 7
puts rows.map { |row| row.join(' ') }, "Total #{rows.sum(&:last)}"
