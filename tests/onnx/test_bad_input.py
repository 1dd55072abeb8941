"""Damaged models, wrong flags, and names that are not what C or TOML expect."""

from importing import ImportTest, model_from

SMALL = "net (float[n, 2, 8, 8] x) => () { y = GlobalMaxPool(x) }"


class BadInput(ImportTest):
    def assert_refused(self, words: str, *arguments: str) -> None:
        result = self.poolgen("import", *arguments, status=2)
        self.assertIn(words, result.stderr)
        self.assertEqual(result.stdout, "")

    def test_names_stay_text(self) -> None:
        names = [
            'x"\n[[kernel]]\nname = "evil',
            "*/ $(touch a) \x1b[2J\t",
            "library",
            "池",
            "7",
            "A",
        ]
        names += ["a", "long" * 5000, "@@"]
        nodes = (f"y{i} = MaxPool<kernel_shape = [{i + 1}]>(x)" for i in range(len(names)))
        model = model_from(f"net (float[1, 1, 16] x) => () {{ {' '.join(nodes)} }}")
        for node, name in zip(model.graph.node, names, strict=True):
            node.name = name
        path = self.folder / '3 "D" net;é.v2.onnx'
        path.write_bytes(model.SerializeToString().replace(b"@@", b"\xff\xfe"))
        imported = self.imported(path)
        self.assertTrue(imported.manifest.startswith('name = "model_3_d_net_v2"\n'))
        self.assertEqual(
            list(imported.problems),
            [
                *("x_n_kernel_nname_evil", "touch_a_x1b_2j_t", "max_library", "max", "max_7", "a"),
                *("max_a", "long" * 15, "xff_xfe"),
            ],
        )
        self.assertTrue(imported.manifest.replace("\n", "").isprintable())
        # The manifest is read before the tuning file, so this shows that it is valid.
        (self.folder / "net.toml").write_text(imported.manifest)
        result = self.poolgen("generate", "net.toml", "-o", "lib", "--tuning", "absent", status=2)
        self.assertIn("absent", result.stderr)

    def test_damaged_files(self) -> None:
        whole = model_from(SMALL).SerializeToString()
        for contents in (b"", whole[: len(whole) // 2]):
            (self.folder / "bad.onnx").write_bytes(contents)
            self.assert_refused("bad.onnx: this is not an ONNX model, or it is damaged", "bad.onnx")
        self.assert_refused("absent.onnx: cannot read it", "absent.onnx")

    def test_damaged_graphs(self) -> None:
        endless = """net (float[1] x) => () { y = local.F(x) }
          <domain: "local", opset_import: ["local": 1]> F (a) => (b) { b = local.F(a) }"""
        for words, text in {
            'nothing produces "z"': "net () => () { y = GlobalMaxPool(z) }",
            "cycle": "net () => () { y = Relu(z) z = Relu(y) }",
            "calls itself": endless,
            "has no pooling layer": "net (float[1] x) => () { y = Relu(x) }",
        }.items():
            self.assert_refused(words, str(self.save(model_from(text))))

    def test_wrong_flags(self) -> None:
        self.save(model_from(SMALL))
        self.assert_refused(
            "inputs are x, and the named dimensions are n", "net.onnx", "--shape=m=1"
        )
        self.assert_refused("has 4 axes, not 3", "net.onnx", "--shape=1x2x3")
        self.assert_refused("n cannot be both", "net.onnx", "--shape=n=3", "--shape=1x2x8x8")
        self.assert_refused("not a C identifier", "net.onnx", "--name=a b")
