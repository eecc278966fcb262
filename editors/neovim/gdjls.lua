-- Starts gdjls for the scripts, scenes and build files of a Godot project, beside any other language server.
-- Copy this file to ~/.config/nvim/plugin/. vim.g.gdjls_command changes the command line, and
-- vim.g.gdjls_settings holds the server's settings, such as { onSave = "manual" }.

local clients_by_root = {}

local function godot_root(path)
  local folder = vim.fn.fnamemodify(path, ":h")
  if vim.fn.filereadable(folder .. "/project.godot") == 1 then
    return folder
  end
  return folder ~= path and godot_root(folder) or nil
end

local function start(buffer, root)
  local config = {
    name = "gdjls",
    cmd = vim.g.gdjls_command or { "gdjls", "server" },
    root_dir = root,
    init_options = vim.g.gdjls_settings and { gdjls = vim.g.gdjls_settings },
    flags = { debounce_text_changes = 0 }, -- The server is quick enough to be told of every key.
  }
  if vim.fn.has("nvim-0.9") == 1 then
    vim.lsp.start(config, { bufnr = buffer })
    return
  end
  config.on_exit = function()
    clients_by_root[root] = nil
  end
  clients_by_root[root] = clients_by_root[root] or vim.lsp.start_client(config)
  if clients_by_root[root] then
    vim.lsp.buf_attach_client(buffer, clients_by_root[root])
  end
end

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  group = vim.api.nvim_create_augroup("gdjls", {}),
  pattern = {
    "*.{kt,java,scala,tscn,tres,gdj,gradle,gradle.kts,versions.toml}",
    "project.godot",
    "gdjls.json",
    "gradle.properties",
  },
  callback = function(event)
    local root = godot_root(vim.api.nvim_buf_get_name(event.buf))
    if root then
      start(event.buf, root)
    end
  end,
})
