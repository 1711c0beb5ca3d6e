"""The keys under which students' answers to the built-in lessons' questions have been saved.

A question's key is a hash of its wording, and of its lesson's title. If either is put in other words after a
release, the question is still the same. It then needs an entry here, so that earlier answers stay with it.
"""

RELEASED_KEYS = {
    "b9d9b6cae51792ec": "fb7e9c9e8fdb32ea",  # hyperplane/1
    "1a50b0de55181372": "763f867744b048b5",  # hyperplane/1, on the user's data
    "6a269c7a5939e610": "40d2710ac6842c89",  # hyperplane/2
    "720f4a43b96c6b6f": "34e61cfd1d5d1938",  # hyperplane/2, on the user's data
    "578319d5d92539a2": "dce12d759d492626",  # margin/1
    "8c9db98c1b26246e": "67cc6b22da53491d",  # margin/1, on the user's data
    "88aa51b35ec4d568": "c97dca33cd1a898e",  # margin/2
    "6f0c9d04cd9e2353": "aef199f20d6940e9",  # margin/2, on the user's data
    "306e217e879aaca9": "7c7a52aee0656164",  # margin/3
    "c53e5daa6ed635e5": "f3b341e1db1c7cb2",  # margin/3, on the user's data
    "8d98a11703d60c02": "7328555ce802ff78",  # slack/1
    "334de42e75801be0": "a89db2144bfd3b09",  # slack/1, on the user's data
    "bf39dc6fb553631e": "4bee387d1e948ed9",  # slack/3
    "6c9408f67c09719f": "201588218c1137f8",  # slack/3, on the user's data
    "ebf3acf6fb1251f2": "f5ffc7d23bba9645",  # slack/3
    "497fa7efc8af85d8": "22f3e4cc131beaae",  # slack/3, on the user's data
    "8bb3bebb1e590e3b": "faeb0be2247d516f",  # why-margin/2
    "f28e9f5c9c194199": "7db60ba2836c9b9e",  # why-margin/2, on the user's data
    "06edcbb30ced7b69": "bcadc3d4b9f69520",  # why-margin/4
    "ed0db7477fdc6030": "ee0e6bd9e8f5859d",  # why-margin/4, on the user's data
    "813def9d39a92632": "25b0b7595344332d",  # duality/3
    "48398eef7acfc79c": "c3642129df573115",  # duality/3, on the user's data
    "a0760ba51c7502e6": "b15f8593796c47d4",  # duality/4
    "97fc4d6932888e64": "64b1dae01614c974",  # duality/4, on the user's data
    "2aed177474f39498": "4c340e164ef85ce7",  # duality/5
    "2753fe3d155e681c": "83180d23c8995299",  # duality/5, on the user's data
    "0f4cd7dd6085a7b8": "6c87f23e5fe686f9",  # dual-geometry/2
    "cca50fa31ac84163": "84742ed8abbb1d33",  # dual-geometry/2, on the user's data
    "fc6ef946d3614fe7": "61d27b8dfc451cc5",  # smo/1
    "dc216de0cc0ba1b5": "f004c403ac4aaf79",  # smo/1, on the user's data
    "185744f25d4910c2": "b7a16830cf53e1e8",  # smo/2
    "d34646d0671f428c": "36a7f873d7a8dc3a",  # smo/2, on the user's data
    "a6448d85fe4a5d6e": "b36edcd7274297f2",  # smo/3
    "f7d9e98193ec663a": "faea5d4c3bce6dbb",  # smo/3, on the user's data
    "1fe36f66b917be85": "962a6ec75343d0f2",  # kernel-trick/1
    "e06041028fe11118": "10c7e5e3d9edcf79",  # kernel-trick/1, on the user's data
    "cf478ea531236693": "22d5ad271499e813",  # kernel-trick/4
    "1dbcac0033bd2272": "62919ef30b8347f5",  # kernel-trick/4, on the user's data
    "719dadc24974c21b": "d50ead16820c2077",  # features/1
    "67e17c22d90e7bd3": "5eb64f80bdd3bf4d",  # features/1, on the user's data
    "9907bc61789344bb": "d85fecfcc130a2b5",  # features/2
    "9d1de06c719790cd": "8e6c67b7be2007a0",  # features/2, on the user's data
    "34b2a0d218ff47db": "8c01b1fd57f590a0",  # rbf/3
    "2497fadc4d6588aa": "d907140997e3733f",  # rbf/3, on the user's data
    "b96431130e3711cc": "88423ad85b97fcd6",  # rbf/5
    "5e61f51707563ca5": "43e183d97555a858",  # rbf/5, on the user's data
    "cab0b25801cc8ff2": "7c214ea016b543ae",  # mixture/1
    "ab31f1675a9d1bf9": "7a3f8f92246b8468",  # mixture/1, on the user's data
    "3164b7bffc9164ae": "94961f8fd803a2e7",  # mixture/2
    "fc478788a469b54a": "309665b9ff75f57e",  # mixture/2, on the user's data
    "bb17b18c93970604": "e2b20ac4ca7b0ccd",  # valid-kernels/1
    "9c693e9e70014c99": "4f9a0e6552d49092",  # valid-kernels/1, on the user's data
    "856e14150f6ffe0d": "f778ff5299aa25ff",  # valid-kernels/5
    "8297626ab00bb751": "74f10f8609bb4524",  # valid-kernels/5, on the user's data
    "6c2ba0a1ffdc7537": "5e292186497dd9fa",  # memory/1
    "f578b83e33923f3a": "bddd7c0405c6c5ee",  # memory/1, on the user's data
    "b83c7a4c140d491d": "1a71f3eba4a39095",  # memory/1
    "0232f6144fed8b91": "b8cafe3fa43fa427",  # memory/1, on the user's data
    "22adfbfb32f1ed17": "37ab459597bf98e8",  # many-classes/2
    "21f97182b348f2e5": "ed61d6d639b0c52a",  # many-classes/2, on the user's data
    "5e9501e048a6a87e": "8e669771b96d1b05",  # many-classes/3
    "faf5abc28dad071a": "13f80a71d3a9a439",  # many-classes/3, on the user's data
    "5fe97c524542b07d": "343550f51784f7a4",  # unbalanced/1
    "3be0f6b31d957e83": "cbe74f3a1eaa6a30",  # unbalanced/1, on the user's data
    "33a1d8462b8e5626": "624e2a31f05ff849",  # unbalanced/2
    "9f9794a22a05af21": "d134326d64990d0c",  # unbalanced/2, on the user's data
    "6409092179ae40b9": "f8ae8fe9ead1df1c",  # unbalanced/3
    "d96fb17a3b5e7079": "e4abcb85331d8bfd",  # unbalanced/3, on the user's data
    "3137f7f5a5591746": "2eaac9f79122c872",  # unbalanced/4
    "3cafff6fec7453b2": "637927895b054bf3",  # unbalanced/4, on the user's data
    "316314a5467e0d49": "d91f714a4cbade4b",  # regression/1
    "b7dfcd94a3bd6076": "aaa262e241c891f1",  # regression/1, on the user's data
    "2f45637552980585": "11a83ef6c0f4b965",  # regression/2
    "d17916b1172a4124": "faf21d1ecd461d42",  # regression/2, on the user's data
    "fb3fa8f2e20e38ba": "889473148d74f34e",  # regression/3
    "96e57025b5ba132f": "79e8cf1b142c2969",  # regression/3, on the user's data
    "10156c447bfda5bb": "b9690075b82fd22e",  # real-data/1
    "fdd841a1785cf819": "377d4de7024999da",  # real-data/1, on the user's data
    "1c9b7de81ef9ae8e": "abb3fbfe0541cbfd",  # real-data/2
    "3cce6ab55788fb38": "a6ffb4184fc0930f",  # real-data/2, on the user's data
    "7d52ea0c920cda31": "c87759e5ab4a6c5d",  # real-data/3
    "9727cd5d01954b1e": "3469024f43b3487c",  # real-data/3, on the user's data
}
"""For the hash of a question's present wording, the key that the question had when it was released."""
