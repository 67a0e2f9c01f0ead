fn main() -> std::process::ExitCode {
    mcp_proctor::main()
}
